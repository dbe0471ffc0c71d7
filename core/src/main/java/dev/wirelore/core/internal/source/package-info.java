/** Works on the text of {@code .wire} files: finds a layout in them, copies it out, and writes a field into it. */
package dev.wirelore.core.internal.source;
