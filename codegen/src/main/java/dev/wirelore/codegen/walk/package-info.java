/**
 * What it means to read and write each step of the plan, written once for every language.
 *
 * <p>{@link dev.wirelore.codegen.walk.Structs} settles which types there are and what each holds.
 * {@link dev.wirelore.codegen.walk.ReadWalk} and {@link dev.wirelore.codegen.walk.WriteWalk} turn a
 * struct into statements. A language prints those, and brings a reader and a writer with the methods
 * of {@code WireReader} and {@code WireWriter}.
 */
package dev.wirelore.codegen.walk;
