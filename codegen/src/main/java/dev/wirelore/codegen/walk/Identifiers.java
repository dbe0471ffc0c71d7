package dev.wirelore.codegen.walk;

/** The names that one generated type has used, by a language's rules. */
public interface Identifiers {
  /** Takes the nearest free name for a component or a local variable. */
  String variable(String wanted);

  /** Takes this name if it is free. */
  boolean claimExactly(String name);
}
