#include "formats/json_writer.hpp"

#include "support/expect.hpp"

#include <cmath>

namespace puck::testing {

TEST(JsonWriter, WritesNestedValuesIndented) {
    formats::JsonWriter json;
    json.begin_object().field("hash", ~std::uint64_t{0}).field("at", Vec2{0.1, -2}).key("list").begin_array();
    json.value(true).value(1e300).value(NAN).value("text").begin_object().end_object().end_array().end_object();
    EXPECT_EQ(json.text(), R"({
  "hash": 18446744073709551615,
  "at": [0.1, -2.0],
  "list": [
    true,
    1e+300,
    null,
    "text",
    {}
  ]
}
)");
}

TEST(JsonWriter, EscapesTextAndReplacesWhatIsNotUtf8) {
    const std::pair<std::string, std::string> samples[] = {
        {"\"\\\n\r\t/", R"(\"\\\n\r\t/)"},
        {std::string{"\0\x1F\x7F", 3}, R"(\u0000\u001f\u007f)"},
        {"é中😀", "é中😀"},
        {"a\xFFz", R"(a\ufffdz)"},
        {"\xE4\xB8", R"(\ufffd\ufffd)"},                      // cut short
        {"\xC0\x80", R"(\ufffd\ufffd)"},                      // overlong
        {"\xED\xA0\x80", R"(\ufffd\ufffd\ufffd)"},            // a surrogate
        {"\xF4\x90\x80\x80", R"(\ufffd\ufffd\ufffd\ufffd)"},  // past the last character
    };
    for (const auto& [text, expected] : samples) {
        EXPECT_EQ(formats::JsonWriter{}.value(text).text(), '"' + expected + "\"\n");
        EXPECT_EQ(formats::json_can_hold(text), expected.find("fffd") == std::string::npos);
    }
}

TEST(JsonWriter, RefusesToBreakTheSyntax) {
    using formats::JsonWriter;
    EXPECT_TRUE(throws([] { JsonWriter{}.begin_object().value(1); }, "needs a key"));
    EXPECT_TRUE(throws([] { JsonWriter{}.begin_array().key("a"); }, "out of place"));
    EXPECT_TRUE(throws([] { JsonWriter{}.begin_array().end_object(); }, "out of place"));
    EXPECT_TRUE(throws([] { JsonWriter{}.begin_object().key("a").end_object(); }, "out of place"));
    EXPECT_TRUE(throws([] { JsonWriter{}.null().null(); }, "has ended"));
    EXPECT_TRUE(throws([] { JsonWriter{}.begin_array().text(); }, "not complete"));
}

}  // namespace puck::testing
