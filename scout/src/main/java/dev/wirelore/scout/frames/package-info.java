/** Finds how an unknown protocol's bytes are cut into messages, and where their ids lie. */
package dev.wirelore.scout.frames;
