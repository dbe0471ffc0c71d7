package dev.wirelore.conformance;

import dev.wirelore.core.Node;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireMessage;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Type;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Generated records and views. */
final class JavaTarget implements Target {
  @Override
  public void run(Suite suite, Path folder, Differences differences) throws Exception {
    GeneratedJava java = suite.builtIn()
        ? GeneratedJava.shippedOrCompiled(suite.codec(), folder)
        : GeneratedJava.compile(suite.codec(), folder);
    for (Sample sample : suite.numbered()) {
      new Comparison(sample, differences).run(java);
    }
  }

  @Override
  public String toString() {
    return "generated Java";
  }

  record Comparison(Sample sample, Differences differences) {
    void run(GeneratedJava java) throws ReflectiveOperationException {
      Packet packet = sample.reading().packet();
      Tree tree = sample.reading().tree();
      WireMessage message;
      try {
        message = java.decode(packet);
      } catch (InvocationTargetException e) {
        boolean refusedAlike =
            e.getCause() instanceof PacketException && tree.outcome().error() != null;
        differences.compare(sample, "thrown", null, refusedAlike ? null : e.getCause());
        return;
      }
      differences.compare(sample, "error", tree.outcome().error(), null);
      if (tree.outcome().error() != null) {
        return;
      }
      value(tree.root(), message, "record");
      view(tree.root(), message, packet);
      presence(tree.root(), message);
      byte[] canonical = sample.canonicalBody();
      try {
        if (canonical != null) {
          Map<String, Object> held = asHeld(tree.root());
          byte[] expected = held.equals(tree.root().fields()) ? canonical : sample.encode(held);
          differences.compareBytes(sample, "encoded", expected, body(message, packet));
          if (!tree.outcome().endedEarly()) {
            differences.compareBytes(
                sample, "rebuilt", expected, body((WireMessage) rebuilt(message), packet));
          }
        }
      } catch (RuntimeException e) {
        differences.add(sample, "encoding throws " + e);
      }
    }

    private static byte[] body(WireMessage message, Packet packet) {
      Framed framed = Framed.of(packet);
      return framed == null
          ? message.toBody()
          : message.toBody(framed.variables(), Headers.of(packet));
    }

    /** Through its builder, if it has one, which has to work the counts out again. */
    private static Object rebuilt(Object record) throws ReflectiveOperationException {
      for (Method method : record.getClass().getMethods()) {
        if (method.getName().equals("toBuilder")) {
          Object builder = method.invoke(record);
          return builder.getClass().getMethod("build").invoke(builder);
        }
      }
      return record;
    }

    /** A struct or array is left out, since the engine shows the part of one that is there. */
    private void presence(Node root, WireMessage message) throws ReflectiveOperationException {
      List<String> declared = Arrays.stream(message.getClass().getRecordComponents())
          .map(RecordComponent::getName)
          .toList();
      var read = new HashMap<String, Node>();
      root.children().forEach(child -> read.put("has" + plain(child.name()), child));
      for (Method test : message.getClass().getDeclaredMethods()) {
        Node node = read.get(plain(test.getName()));
        if (isPresenceTest(test)
            && !declared.contains(test.getName())
            && (node == null
                || !(node.type() instanceof Type.Struct || node.type() instanceof Type.Array))) {
          differences.compare(sample, test.getName(), node != null, test.invoke(message));
        }
      }
    }

    private static boolean isPresenceTest(Method method) {
      return method.getParameterCount() == 0
          && method.getName().startsWith("has")
          && method.getReturnType() == boolean.class
          && !method.isAnnotationPresent(Deprecated.class);
    }

    /** A Java boolean keeps only whether its number was zero, so any other is written as 1. */
    static Map<String, Object> asHeld(Node struct) {
      var fields = new LinkedHashMap<String, Object>();
      struct.children().stream()
          .filter(child -> child.field() != null)
          .forEach(child -> fields.put(child.name(), valueAsHeld(child)));
      return fields;
    }

    private static Object valueAsHeld(Node node) {
      if (node.type() instanceof Type.Array) {
        return node.children().stream().map(Comparison::valueAsHeld).toList();
      }
      if (node.type() instanceof Type.Int number && number.bool()) {
        return node.number() != 0;
      }
      return node.type() instanceof Type.Struct ? asHeld(node) : node.value();
    }

    /** Java's names differ from the layout's only in case and underscores. */
    private static String plain(String name) {
      return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    private void value(Node node, Object value, String path) throws ReflectiveOperationException {
      if (node.type() instanceof Type.Struct struct && value instanceof Record record) {
        struct(node, struct, record, path);
      } else if (node.type() instanceof Type.Array array && value instanceof List<?> list) {
        // A record fills up a fixed array within which the body ended.
        if (!(array.extent() instanceof Extent.Fixed
            && sample.reading().tree().outcome().endedEarly())) {
          differences.compare(sample, path + " entries", node.children().size(), list.size());
        }
        for (int i = 0; i < Math.min(list.size(), node.children().size()); i++) {
          value(node.children().get(i), list.get(i), path + "[" + i + "]");
        }
      } else if (node.type() instanceof Type.Int && value instanceof Boolean flag) {
        differences.compare(sample, path, node.number() != 0, flag);
      } else if (node.type() instanceof Type.Int) {
        Object number =
            value instanceof Record ? value.getClass().getMethod("value").invoke(value) : value;
        differences.compare(
            sample,
            path,
            node.number(),
            number instanceof Integer small ? (Object) small.longValue() : number);
      } else {
        differences.compare(
            sample, path, node.value(), value instanceof Number ? value : value.toString());
      }
    }

    private void struct(Node node, Type.Struct struct, Record record, String path)
        throws ReflectiveOperationException {
      var held = new HashMap<String, Object>();
      var declared = new HashSet<String>();
      for (RecordComponent component : record.getClass().getRecordComponents()) {
        declared.add(plain(component.getName()));
        Object value = component.getAccessor().invoke(record);
        if (value != null) {
          held.putIfAbsent(plain(component.getName()), value);
        }
      }
      for (Node child : node.children()) {
        Object value = held.remove(plain(child.name()));
        if (value != null) {
          value(child, value, path + "." + child.name());
        } else if (child.field() != null
            && (declared.contains(plain(child.name())) || !isWorkedOut(child))) {
          differences.add(sample, path + " lacks " + child.name());
        }
      }
      // What the engine did not read may only be what lies past an early end.
      held.remove("bodylength");
      if (!sample.reading().tree().outcome().endedEarly()) {
        differences.compare(sample, path + " has more than " + struct.name(), Map.of(), held);
      }
    }

    /** A record leaves out counts and lengths, which the comparison of bytes covers. */
    private static boolean isWorkedOut(Node node) {
      return node.field().counts() || node.name().startsWith(RandomBodies.LENGTH);
    }

    private void view(Node root, WireMessage message, Packet packet)
        throws ReflectiveOperationException {
      Class<?> type = Arrays.stream(message.getClass().getClasses())
          .filter(nested -> nested.getSimpleName().equals("View"))
          .findAny()
          .orElse(null);
      if (type == null) {
        return;
      }
      Object view = type.getConstructor().newInstance();
      try {
        type.getMethod("wrap", byte[].class, int.class, int.class)
            .invoke(view, packet.bytes(), packet.bodyStart(), packet.bodyEnd());
        var numbers = new HashMap<String, Node>();
        flatten(root, "", numbers);
        for (Method getter : type.getDeclaredMethods()) {
          if (getter.getParameterCount() == 0 && !getter.isAnnotationPresent(Deprecated.class)) {
            Node node = numbers.get(plain(getter.getName()));
            Object value = getter.invoke(view);
            if (node != null) {
              value(node, value, "view." + getter.getName());
            } else if (getter.getName().startsWith("has") && value.equals(true)) {
              boolean held = numbers.containsKey(plain(getter.getName().substring(3)));
              differences.compare(sample, "view." + getter.getName(), held, true);
            } else {
              boolean zero =
                  value instanceof Number number ? number.doubleValue() == 0 : value.equals(false);
              differences.compare(
                  sample, "view." + getter.getName() + " is zero past the end", true, zero);
            }
          }
        }
      } catch (InvocationTargetException e) {
        differences.add(sample, "the view throws " + e.getCause());
      }
    }

    private static void flatten(Node struct, String prefix, Map<String, Node> numbers) {
      for (Node child : struct.children()) {
        if (child.type() instanceof Type.Struct) {
          flatten(child, prefix + plain(child.name()), numbers);
        } else {
          numbers.putIfAbsent(prefix + plain(child.name()), child);
        }
      }
    }
  }
}
