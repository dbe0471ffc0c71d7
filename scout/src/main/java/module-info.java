/** Works out the layout of unknown packets. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.scout {
  requires transitive dev.wirelore.core;

  exports dev.wirelore.scout.frames to
      dev.wirelore.cli,
      dev.wirelore.workbench;
  exports dev.wirelore.scout to
      dev.wirelore.cli,
      dev.wirelore.workbench;
}
