@NullMarked
package dev.wirelore.habbo.internal;

import org.jspecify.annotations.NullMarked;
