/** Prints the plan as Java records. */
package dev.wirelore.codegen.java;
