#include "formats/po/po.hpp"

#include "formats/document/text.hpp"

#include <charconv>

namespace puck::formats {
namespace {

/// Twice that of any language's rule.
constexpr std::size_t longest_plural_rule = 1000;
constexpr int deepest_plural_rule = 100;

class PluralEvaluator {
public:
    using Number = std::uint64_t;

    PluralEvaluator(std::string_view rule, Number n) : rest_{trim_space(rule)}, n_{n} {}

    std::optional<Number> run() {
        const Number value = choice(0);
        return is_valid_ && rest_.empty() ? std::optional{value} : std::nullopt;
    }

private:
    struct Operator {
        std::string_view sign;
        int precedence;
        Number (*apply)(Number, Number);
    };

    bool take(std::string_view token) {
        if (!is_valid_ || !rest_.starts_with(token)) return false;
        rest_ = trim_space(rest_.substr(token.size()));
        return true;
    }

    Number choice(int depth) {
        const Number condition = operation(0, depth);
        if (!take("?")) return condition;
        const Number first = choice(depth + 1);
        is_valid_ = take(":");
        const Number second = choice(depth + 1);
        return condition != 0 ? first : second;
    }

    /// Goes on for as long as the operators bind more tightly than `floor`.
    Number operation(int floor, int depth) {
        Number value = operand(depth);
        while (const Operator* next = take_operator(floor)) {
            const Number right = operation(next->precedence, depth + 1);
            value = next->apply(value, right);
        }
        return value;
    }

    const Operator* take_operator(int floor) {
        // "<=" comes before "<", with which it starts.
        static constexpr Operator operators[] = {{"||", 1, [](Number a, Number b) { return Number{a != 0 || b != 0}; }},
                                                 {"&&", 2, [](Number a, Number b) { return Number{a != 0 && b != 0}; }},
                                                 {"==", 3, [](Number a, Number b) { return Number{a == b}; }},
                                                 {"!=", 3, [](Number a, Number b) { return Number{a != b}; }},
                                                 {"<=", 4, [](Number a, Number b) { return Number{a <= b}; }},
                                                 {">=", 4, [](Number a, Number b) { return Number{a >= b}; }},
                                                 {"<", 4, [](Number a, Number b) { return Number{a < b}; }},
                                                 {">", 4, [](Number a, Number b) { return Number{a > b}; }},
                                                 {"+", 5, [](Number a, Number b) { return a + b; }},
                                                 {"-", 5, [](Number a, Number b) { return a - b; }},
                                                 {"*", 6, [](Number a, Number b) { return a * b; }},
                                                 {"/", 6, [](Number a, Number b) { return b == 0 ? b : a / b; }},
                                                 {"%", 6, [](Number a, Number b) { return b == 0 ? b : a % b; }}};
        for (const Operator& candidate : operators) {
            if (candidate.precedence > floor && take(candidate.sign)) return &candidate;
        }
        return nullptr;
    }

    Number operand(int depth) {
        if (depth > deepest_plural_rule) is_valid_ = false;
        if (take("n")) return n_;
        if (take("!")) return Number{operand(depth + 1) == 0};
        Number value = 0;
        if (take("(")) {
            value = choice(depth + 1);
            is_valid_ = take(")");
            return value;
        }
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        is_valid_ = error == std::errc{} && take(rest_.substr(0, static_cast<std::size_t>(end - rest_.data())));
        return value;
    }

    std::string_view rest_;
    Number n_;
    bool is_valid_ = true;
};

}  // namespace

std::optional<std::uint64_t> evaluate_plural_rule(std::string_view rule, std::uint64_t n) {
    return rule.size() > longest_plural_rule ? std::nullopt : PluralEvaluator{rule, n}.run();
}

}  // namespace puck::formats
