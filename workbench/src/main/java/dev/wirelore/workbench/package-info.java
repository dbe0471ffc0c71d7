/**
 * The workbench.
 *
 * <pre>{@code
 * var page = new Workbench(0, new ReadOptions(), List.of(Path.of("layouts")));
 * page.load("capture.pcap", listener -> new PacketReader(options, new Interpreter(options, listener)).read(file));
 * }</pre>
 */
package dev.wirelore.workbench;
