@NullMarked
package dev.wirelore.conquer.internal;

import org.jspecify.annotations.NullMarked;
