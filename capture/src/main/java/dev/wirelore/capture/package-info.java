/**
 * Opens whatever was captured.
 *
 * <pre>{@code
 * ReadOptions options = new ReadOptions();
 * Interpreter interpreter = new Interpreter(options, reading -> System.out.println(reading.tree().root().fields()));
 * new PacketReader(options, interpreter).read(Path.of("full.log"));
 * }</pre>
 */
package dev.wirelore.capture;
