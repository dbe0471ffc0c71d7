package dev.wirelore.codegen.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.WireSource;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReferencePageTest {
  @Test
  void givesPortsVariablesFramesAndConditions() {
    Protocol protocol =
        Definitions.with(List.of(new WireSource("own.wire", """
        protocol own { tcp 7001, 7000; udp 7002; var level: u8 = 2 }
        /// Has no <length>.
        frame from client when level < 3 { id: u8, body: message }
        frame { length: u16, id: u8, body: bytes(length) }
        message Move = 1 from client when level < 3 { x: i16 }
        message Move = 1 from client when level >= 3 { x: i16 }
        """))).protocol("own");
    assertThat(ReferencePage.html(List.of(protocol), null))
        .containsSubsequence(
            "Server ports: TCP 7000, 7001; UDP 7002",
            "Variable level: u8 = 2",
            "Frame <small>from client when level &#60; 3",
            "Has no &#60;length&#62;.",
            "<td>body<td>message",
            "Frame <small>from both",
            "Move <small>1 from client when level &#60; 3",
            "Move <small>1 from client when level &#62;= 3");
  }
}
