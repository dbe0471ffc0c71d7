@NullMarked
package dev.wirelore.ffxi.internal;

import org.jspecify.annotations.NullMarked;
