#include "avatar/names.h"

#include "core/text.h"

namespace floof {
namespace {

enum class Kind { kGap, kDigit, kCapital, kLetter };

Kind kind_at(std::string_view name, std::size_t at) {
    const unsigned char letter = at < name.size() ? name[at] : ' ';
    if (letter >= '0' && letter <= '9') {
        return Kind::kDigit;
    }
    if (letter >= 'A' && letter <= 'Z') {
        return Kind::kCapital;
    }
    return (letter >= 'a' && letter <= 'z') || letter >= 0x80 ? Kind::kLetter : Kind::kGap;
}

bool continues_word(std::string_view name, std::size_t at) {
    const Kind before = kind_at(name, at - 1);
    const Kind here = kind_at(name, at);
    if (before == Kind::kCapital) {
        return here == Kind::kLetter || (here == Kind::kCapital && kind_at(name, at + 1) != Kind::kLetter);
    }
    return here == before;
}

}  // namespace

std::vector<std::string> name_words(std::string_view name) {
    std::vector<std::string> words;
    for (std::size_t first = 0, end = 1; first < name.size(); first = end++) {
        if (kind_at(name, first) == Kind::kGap) {
            continue;
        }
        while (continues_word(name, end)) {
            ++end;
        }
        const std::string word = to_lower(name.substr(first, end - first));
        words.push_back(word == "l" ? "left" : word == "r" ? "right" : word);
    }
    return words;
}

bool is_number(std::string_view word) {
    return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace floof
