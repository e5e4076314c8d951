#include "formats/po/po.hpp"

#include "formats/document/unicode.hpp"
#include "platform/files.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"

namespace puck::testing {
namespace {

std::string polish_po() {
    return platform::read_file(in_source("tests/data/po/pl.po"));
}

std::string po_with_header(std::string_view field, std::string_view messages = {}) {
    return "msgid \"\"\nmsgstr \"" + std::string{field} + "\\n\"\n" + std::string{messages};
}

TEST(Po, HasOnlyTheFinishedTranslations) {
    const decltype(formats::StringTable::messages) expected{{"New game", {"Nowa gra"}},
                                                            {"Open", {"Otwórz"}},
                                                            {"door\x04Open", {"Otwarte"}},
                                                            {"{n} coin", {"{n} moneta", "{n} monety", "{n} monet"}},
                                                            {"{hero} gave {item}", {"{item} od: {hero}"}},
                                                            {"Two\nlines", {"\"Dwie\"\t\\\nlinie"}},
                                                            {"Last", {"Ostatni"}}};
    const formats::StringTable table = formats::parse_po(polish_po(), "pl.po");
    EXPECT_EQ(table.messages, expected);
    EXPECT_TRUE(table.warnings.empty());
}

TEST(Po, ChoosesPluralsByItsOwnRule) {
    const formats::StringTable table = formats::parse_po(polish_po(), "pl.po");
    const std::pair<int, const char*> forms[] = {
        {0, "{n} monet"}, {1, "{n} moneta"}, {2, "{n} monety"}, {12, "{n} monet"}, {1022, "{n} monety"}};
    for (const auto& [count, form] : forms) {
        EXPECT_EQ(*table.find("{n} coin", count), form) << count;
    }
}

TEST(Po, PluralRulesHaveThePrecedenceOfC) {
    EXPECT_EQ(formats::evaluate_plural_rule("1 + n * 3 - 4 / 2 - 1", 2), 4U);
    EXPECT_EQ(formats::evaluate_plural_rule("n == 1 || n > 2 && n < 1", 1), 1U);
    EXPECT_EQ(formats::evaluate_plural_rule("n==0?0:n==1?1:n<=2==1?2:3", 2), 2U);
    EXPECT_EQ(formats::evaluate_plural_rule("!n != !(n >= 1)", 0), 0U);
    EXPECT_EQ(formats::evaluate_plural_rule("n % 0 + 1 / n", 0), 0U);
    for (const std::string& wrong : std::vector<std::string>{"", "n = 1", "(n", "n ? 1", "m", "n n", "-1", "n >",
                                                             std::string(400, '(') + "n" + std::string(400, ')')}) {
        EXPECT_EQ(formats::evaluate_plural_rule(wrong, 1), std::nullopt) << wrong;
    }
}

TEST(Po, IsTheSameHoweverItWasSaved) {
    const auto expected = formats::parse_po(polish_po(), "f").messages;
    std::string windows = "\xEF\xBB\xBF";
    std::string wide = "\xFF\xFE";
    for (const char byte : polish_po()) {
        windows += byte == '\n' ? " \r\n" : std::string{byte};
    }
    for (const char32_t code : formats::code_points_of(polish_po())) {
        wide += {static_cast<char>(code), static_cast<char>(code >> 8)};
    }
    EXPECT_EQ(formats::parse_po(windows, "f").messages, expected);
    EXPECT_EQ(formats::parse_po(wide, "f").messages, expected);

    const std::string latin_1 = "Content-Type: text/plain; charset=iso-8859-1";
    EXPECT_EQ(*formats::parse_po(po_with_header(latin_1, "msgid \"a\" msgstr \"\xE9\""), "f").find("a", {}), "é");
    const std::string saved_again = "\xEF\xBB\xBF" + po_with_header(latin_1, "msgid \"a\" msgstr \"é\"");
    EXPECT_EQ(*formats::parse_po(saved_again, "f").find("a", {}), "é");
}

TEST(Po, ErrorsNameTheLineAndTheCause) {
    const std::pair<std::string, const char*> cases[] = {
        {"# nothing\n", "f: line 1: there is no message"},
        {"msgid \"a\"\nmsgstr \"b\n", "f: line 2: a text has no closing quote"},
        {"msgid \"a\"\nmsgstr “b”\n", "f: line 2: msgstr needs a text in straight double quotes"},
        {"msgid \"a\"\n\nmsgid \"b\"\n", "f: line 3: msgstr should come next"},
        {"\nmsgid \"a\"\n\n", "f: line 2: msgstr should come next, but the file ends"},
        {"msgid \"a\"\nmsgstr \"c:\\games\"", "f: line 2: there is an unknown escape"},
        {"msgid \"a\"\nmsgstr \"\xE9\"", "f: line 1: this message is not UTF-8"},
        {"msgid \"a\"\nmsgstr \"\"\nmsgid \"a\"\nmsgstr \"b\"", "f: line 3: this message is on line 1 already"},
        {"msgid \"a\" msgid_plural \"b\" msgstr[0] \"c\"", "plural forms is 1, but should be 2"},
        {"msgid \"a\" msgid_plural \"b\" msgstr[0] \"c\"\nmsgstr[2] \"d\"", "f: line 2: msgstr[1] should come next"},
        {po_with_header("Plural-Forms: nplurals=0; plural=0;"), "nplurals is \"0\""},
        {po_with_header("Plural-Forms: nplurals=2; plural=n=1;"), "is no expression"},
        {po_with_header("Plural-Forms: nplurals=2; plural=n;"), "gives form 2 for 2"},
        {po_with_header("Content-Type: text/plain; charset=GBK", "msgid \"a\" msgstr \"\xD6\xD0\""), "msgconv"}};
    for (const auto& wrong : cases) {
        EXPECT_TRUE(throws([&] { formats::parse_po(wrong.first, "f"); }, wrong.second)) << wrong.first;
    }
}

TEST(Po, WarnsOfAnArgumentThatWasTranslated) {
    const auto warnings = formats::parse_po(R"(msgid "key" msgstr "{any}"
        msgid "Hi {name}" msgstr "Salut {nom}")",
                                            "f")
                              .warnings;
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_STREQ(warnings[0].what(), "f: line 2: the translation has {nom}, but its msgid does not");
}

}  // namespace
}  // namespace puck::testing
