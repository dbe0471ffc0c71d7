/** Prints the walks of one patch as C#. The runtime that the printed code calls is in this package's resources. */
package dev.wirelore.codegen.csharp;
