package dev.tenon.connector.file;

import java.util.Comparator;

/** Orders names as people count: 2 before 10, and without regard to case. */
public final class NaturalOrder implements Comparator<String> {

  @Override
  public int compare(String left, String right) {
    int i = 0;
    int j = 0;
    while (i < left.length() && j < right.length()) {
      int leftEnd = digitsEnd(left, i);
      int rightEnd = digitsEnd(right, j);
      int order;
      if (leftEnd > i && rightEnd > j) {
        order = compareNumbers(significant(left, i, leftEnd), significant(right, j, rightEnd));
        i = leftEnd;
        j = rightEnd;
      } else {
        order = Character.toLowerCase(left.charAt(i++)) - Character.toLowerCase(right.charAt(j++));
      }
      if (order != 0) {
        return order;
      }
    }
    int order = (left.length() - i) - (right.length() - j);
    return order != 0 ? order : left.compareTo(right);
  }

  private static int compareNumbers(String left, String right) {
    return left.length() != right.length() ? left.length() - right.length() : left.compareTo(right);
  }

  private static String significant(String text, int start, int end) {
    int first = start;
    while (first < end && text.charAt(first) == '0') {
      first++;
    }
    return text.substring(first, end);
  }

  private static int digitsEnd(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
