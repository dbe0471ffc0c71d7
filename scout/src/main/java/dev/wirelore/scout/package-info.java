/**
 * Infers layouts from bytes alone. Every choice is made by description length: of all the readings
 * that fit, the one under which the bytes are least surprising wins.
 *
 * <pre>{@code
 * Proposal proposal = Scout.propose(readingsOfOneId, null);
 * String definition = WireDraft.file(List.of(proposal));
 * }</pre>
 */
package dev.wirelore.scout;
