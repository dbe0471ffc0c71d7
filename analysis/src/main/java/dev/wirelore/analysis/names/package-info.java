/** Reads the tables of names that users already have. {@link NameFiles} is the way in. */
package dev.wirelore.analysis.names;
