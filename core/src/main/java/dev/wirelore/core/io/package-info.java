/** Bounds-checked access to bytes, bits, numbers and text: all that generated code needs. */
package dev.wirelore.core.io;
