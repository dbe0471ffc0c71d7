package dev.wirelore.maven;

import dev.wirelore.codegen.Generators;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.WireException;
import dev.wirelore.core.WireSource;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Generates Java from the project's {@code .wire} files, and adds it to the sources. */
@Mojo(name = "generate", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
public final class GenerateMojo extends AbstractMojo {
  /** The folder of {@code .wire} files. They must all be of one protocol. */
  @Parameter(defaultValue = "${project.basedir}/src/main/wire")
  private File sourceDirectory;

  /** Where the Java goes. */
  @Parameter(defaultValue = "${project.build.directory}/generated-sources/wirelore")
  private File outputDirectory;

  /** The package of the classes. */
  @Parameter(required = true)
  private String packageName;

  /** The patches to generate, each in a package of its own under that one. Without any, the default patch goes straight into it. */
  @Parameter
  private List<String> patches = List.of();

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Override
  public void execute() throws MojoFailureException {
    try {
      Definitions definitions = Definitions.with(WireSource.read(sourceDirectory.toPath()));
      if (definitions.ownProtocols().size() != 1) {
        throw new InputException(sourceDirectory + " must hold .wire files of one protocol, not of "
            + definitions.ownProtocols());
      }
      Protocol protocol = definitions.protocol(definitions.ownProtocols().get(0));
      if (patches.isEmpty()) {
        Generators.java(
            protocol.codec(protocol.defaultPatch()), packageName, outputDirectory.toPath());
      }
      for (String patch : patches) {
        Generators.java(
            protocol.codec(protocol.patch(patch)),
            Generators.packageFor(packageName, patch),
            outputDirectory.toPath());
      }
    } catch (WireException | InputException | IOException e) {
      throw new MojoFailureException(e.getMessage());
    }
    project.addCompileSourceRoot(outputDirectory.getPath());
  }
}
