/** The plan as JSON, for generators in other languages. docs/plan.md describes the format. */
package dev.wirelore.codegen.json;
