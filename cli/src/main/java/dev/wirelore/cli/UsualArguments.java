package dev.wirelore.cli;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads the commonest command lines without picocli, whose reflection is a third of a short run. It
 * declines all else, mistakes included, which picocli then words.
 */
final class UsualArguments {
  private UsualArguments() {}

  static @Nullable DecodeCommand decode(String[] args) {
    if (args.length == 0 || !args[0].equals("decode")) {
      return null;
    }
    var command = new DecodeCommand();
    for (int i = 1; i < args.length; i++) {
      if (isValue(args[i])) {
        command.input.files.add(args[i]);
      } else if (i + 1 == args.length
          || !isValue(args[i + 1])
          || !set(command, args[i], args[++i])) {
        return null;
      }
    }
    return command;
  }

  private static boolean isValue(String arg) {
    return !arg.isEmpty() && arg.charAt(0) != '-' && arg.indexOf('$') < 0;
  }

  private static boolean set(DecodeCommand command, String option, String value) {
    PacketArguments packets = command.input.packets;
    switch (option) {
      case "--game" -> packets.layouts.game = value;
      case "--patch" -> packets.layouts.patch = value;
      case "--from" -> packets.layouts.from = value;
      case "--where" -> packets.where = value;
      case "--hex" -> command.input.hex.add(value);
      case "--text" -> command.input.text.add(value);
      case "--format" -> {
        for (DecodeCommand.Format format : DecodeCommand.Format.values()) {
          if (format.name().toLowerCase(Locale.ROOT).equals(value)) {
            command.format = format;
            return true;
          }
        }
        return false;
      }
      default -> {
        return false;
      }
    }
    return true;
  }
}
