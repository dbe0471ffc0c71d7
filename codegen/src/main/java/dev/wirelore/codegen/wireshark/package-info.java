/** Prints a protocol's plan as a Lua dissector for Wireshark. */
package dev.wirelore.codegen.wireshark;
