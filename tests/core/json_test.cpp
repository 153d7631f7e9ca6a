#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/json_file.h"
#include "core/text.h"
#include "support/errors.h"

namespace floof::test {

TEST(JsonFile, TakesWhatEditorsSave) {
    const Json clean = Json::parse(R"({"a": [1, 2], "b": "é😀,]"})");
    EXPECT_EQ(parse_json("\xEF\xBB\xBF{\"a\": [1, 2, /* x */ ],\r\n \"b\": \"é😀,]\", // y\r\n}", "f"), clean);
    const std::u16string wide = u"\uFEFF{\"a\": [1, 2], \"b\": \"é😀,]\"}";
    EXPECT_EQ(parse_json({reinterpret_cast<const char*>(wide.data()), wide.size() * 2}, "f"), clean);
}

TEST(JsonFile, FaultsAreLocated) {
    EXPECT_TRUE(fails_with([] { parse_json("{\n\"a\": 1\n\"b\": 2}", "f.json"); }, {"f.json", "line 3"}));
    EXPECT_TRUE(fails_with([] { parse_json(" \n", "f.json"); }, {"empty"}));
    EXPECT_TRUE(fails_with([] { parse_json(std::string(65, '[') + std::string(65, ']'), "f"); }, {"64 levels"}));
    EXPECT_TRUE(parse_json(std::string(64, '[') + std::string(64, ']'), "f").is_array());
}

TEST(JsonFile, OtherFormatsAndNewerVersionsAreRefused) {
    const auto check = [](const char* text) { return [=] { require_format(Json::parse(text), "f", "floof.x", 1); }; };
    EXPECT_NO_THROW(check(R"({"format": "floof.x", "version": 1})")());
    EXPECT_TRUE(fails_with(check(R"({"format": "floof.y"})"), {"floof.y", "floof.x"}));
    EXPECT_TRUE(fails_with(check(R"({"version": 2})"), {"newer"}));
    EXPECT_TRUE(fails_with(check("[]"), {"object"}));
}

TEST(Text, NumbersMustFillTheTextAndBeFinite) {
    EXPECT_EQ(parse_number(" +2.5e1 "), 25.0);
    for (const char* text : {"", "1,5", "2cm", "nan", "inf", "1e999", "+-1"}) {
        EXPECT_FALSE(parse_number(text)) << text;
    }
}

TEST(Text, FindsTheNearestWord) {
    const std::vector<std::string> words = {"layers", "length", "gloss"};
    EXPECT_EQ(nearest_word("Lenght", words), "length");
}

}  // namespace floof::test
