package dev.tenon.format.excel;

/** The styles of a written workbook. A cell refers to one by its position here. */
enum CellStyle {
  PLAIN(""),
  HEADER(""),
  DATE("yyyy\\-mm\\-dd"),
  TIMESTAMP("yyyy\\-mm\\-dd\\ hh:mm:ss"),
  MILLISECONDS("yyyy\\-mm\\-dd\\ hh:mm:ss.000"),
  /** Excel would show a long whole number with an exponent. */
  ALL_DIGITS("0");

  private static final int FIRST_FREE_ID = 164;

  private static final String STYLE =
      "<xf numFmtId=\"%s\" fontId=\"%s\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\"/>";

  private final String format;

  CellStyle(String format) {
    this.format = format;
  }

  @SuppressWarnings("EnumOrdinal") // The style sheet lists them in this same order.
  int index() {
    return ordinal();
  }

  static String styleSheet(String namespace) {
    StringBuilder formats = new StringBuilder();
    StringBuilder styles = new StringBuilder();
    int count = 0;
    for (CellStyle style : values()) {
      int id = style.format.isEmpty() ? 0 : FIRST_FREE_ID + count++;
      if (id > 0) {
        formats.append("<numFmt numFmtId=\"" + id + "\" formatCode=\"" + style.format + "\"/>");
      }
      styles.append(STYLE.formatted(id, style == HEADER ? 1 : 0));
    }
    return """
        <styleSheet xmlns="%s"><numFmts count="%s">%s</numFmts>\
        <fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>\
        <font><b/><sz val="11"/><name val="Calibri"/></font></fonts>\
        <fills count="2"><fill><patternFill patternType="none"/></fill>\
        <fill><patternFill patternType="gray125"/></fill></fills>\
        <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
        <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
        <cellXfs count="%s">%s</cellXfs>\
        <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>\
        </styleSheet>"""
        .formatted(namespace, count, formats, values().length, styles);
  }
}
