/** Checked layouts: what the engine and the generators see of a {@code .wire} file. */
package dev.wirelore.core.layout;
