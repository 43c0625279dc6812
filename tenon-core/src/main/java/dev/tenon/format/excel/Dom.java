package dev.tenon.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.grid.ReadLimits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Edits the small parts of a workbook as trees, which keep whatever Tenon does not know of. */
final class Dom {
  private Dom() {}

  static Element parse(byte[] xml) throws ZipException {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.setAttribute("jdk.xml.maxElementDepth", ReadLimits.NESTING);
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return builder.parse(new ByteArrayInputStream(xml)).getDocumentElement();
    } catch (SAXException | IOException e) {
      throw new ZipException(e.getMessage());
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  static byte[] bytes(Element root) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(
        "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n".getBytes(UTF_8));
    try {
      var transformer = TransformerFactory.newDefaultInstance().newTransformer();
      transformer.setOutputProperty("omit-xml-declaration", "yes");
      transformer.transform(new DOMSource(root), new StreamResult(out));
    } catch (TransformerException e) {
      throw new IllegalStateException(e);
    }
    return out.toByteArray();
  }

  /** The elements at a path of names below the parent, in order. */
  static List<Element> all(Element parent, String... path) {
    List<Element> found = List.of(parent);
    for (String name : path) {
      List<Element> below = new ArrayList<>();
      for (Element each : found) {
        for (Node node = each.getFirstChild(); node != null; node = node.getNextSibling()) {
          if (node instanceof Element child && name.equals(child.getLocalName())) {
            below.add(child);
          }
        }
      }
      found = below;
    }
    return found;
  }

  /** Adds a last child, given each attribute's name and then its value. */
  static Element add(Element parent, String name, String... attributes) {
    String prefix = parent.getPrefix() == null ? "" : parent.getPrefix() + ":";
    Element child =
        parent.getOwnerDocument().createElementNS(parent.getNamespaceURI(), prefix + name);
    for (int at = 0; at < attributes.length; at += 2) {
      child.setAttribute(attributes[at], attributes[at + 1]);
    }
    parent.appendChild(child);
    return child;
  }

  /** The child of that name. A new one is put after those that the schema puts before it. */
  static Element ensure(Element parent, String name, String... earlier) {
    List<Element> found = all(parent, name);
    if (!found.isEmpty()) {
      return found.get(0);
    }
    Node next = parent.getFirstChild();
    for (String other : earlier) {
      for (Element each : all(parent, other)) {
        next = each.getNextSibling();
      }
    }
    return (Element) parent.insertBefore(add(parent, name), next);
  }

  static void remove(Element element) {
    element.getParentNode().removeChild(element);
  }

  /** The relationship that an element's {@code r:id} names, or an empty text. */
  static String relationId(Element element) {
    for (int at = 0; at < element.getAttributes().getLength(); at++) {
      Node attribute = element.getAttributes().item(at);
      if ("id".equals(attribute.getLocalName()) && attribute.getNamespaceURI() != null) {
        return attribute.getNodeValue();
      }
    }
    return "";
  }

  static int number(Element element, String attribute, int otherwise) {
    return element.hasAttribute(attribute)
        ? Integer.parseInt(element.getAttribute(attribute))
        : otherwise;
  }

  static String text(Element element, String attribute) {
    return XmlText.unescape(element.getAttribute(attribute));
  }
}
