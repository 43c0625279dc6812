package dev.tenon.step;

import dev.tenon.yaml.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says that a step needs only those rows of one input whose keys another input has. A left join of
 * {@code orders} to {@code customers} on {@code {customer: id}} needs the customers whose {@code
 * id} ({@code soughtKeys}) is some {@code customer} ({@code seekerKeys}) of {@code orders}.
 *
 * @param seeker the other input; null for the step above
 * @param exact whether keys match only if they are spelled alike
 */
public record KeyDemand(
    @Nullable Text seeker, List<Text> seekerKeys, List<Text> soughtKeys, boolean exact) {}
