/**
 * Finds the table in a file that was laid out for people, and gives every other line a role.
 *
 * <p>The rule: a line unlike the body is never a row in silence, and a line like the body is never
 * dropped or made the header in silence. The body is the rows that agree in which cells are filled,
 * and with what types.
 *
 * <pre>
 * Sales, March        title      HeaderSearch looks at the first rows. It finds the body's
 * Day,Shop,Amount     header     BodyProfile, and gives the lines above it their roles.
 * 2024-03-01,York,5   row        RowScreen tests every row during the survey. Only if one is
 * 2024-03-02,Hull,7   row        unlike the profile does OddLines read the file again, for
 * Total,,12           total      BodyCheck to give each such line a role, or to stop.
 * Source: the tills   note       FilteredGrid then leaves those lines out.
 * </pre>
 */
@NullMarked
package dev.tenon.format.layout;

import org.jspecify.annotations.NullMarked;
