/**
 * Generates code and pages from layouts.
 *
 * <pre>{@code
 * Protocol protocol = Definitions.builtIn().protocol("conquer");
 * Generators.java(protocol.codec(protocol.patch("5517")), "my.server", Path.of("generated"));
 * }</pre>
 */
package dev.wirelore.codegen;
