/** What a packet's values mean beyond their numbers: names, second readings, fields that were not sent, and entities. */
package dev.wirelore.core.internal.gloss;
