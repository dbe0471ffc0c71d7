package dev.wirelore.core.layout;

import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.text.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One message as one side sends it in one patch: checked, and ready for the engine and generators.
 *
 * @param id the number in the header, or {@code Packet.NO_ID}
 * @param variant tells apart several layouts of one id
 * @param aliases other names under which the message is known
 * @param known whether the body is described; if not, only the name is
 * @param checked whether the layout was checked against real bytes
 * @param secrets whether any field is marked secret
 * @param versions the patches that its declaration covers, as written there
 */
public record Layout(
    String name,
    int id,
    Sender sender,
    @Nullable String variant,
    List<String> aliases,
    Type.Struct body,
    boolean known,
    boolean checked,
    boolean secrets,
    String versions) {
  /** The name, with the variant if there is one. */
  public String title() {
    return variant == null ? name : name + " (" + variant + ")";
  }

  /** Whether this is its name or an alias. Case, spaces and punctuation do not count. */
  public boolean answersTo(String wanted) {
    String plain = Spelling.plain(wanted);
    return Spelling.plain(name).equals(plain)
        || aliases.stream().anyMatch(alias -> Spelling.plain(alias).equals(plain));
  }
}
