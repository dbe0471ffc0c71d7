/** Prints the searchable page of frames and messages. */
package dev.wirelore.codegen.reference;
