// What <regex> leaves to a library: its messages, and the names of classes and characters.
#include <cstring>
#include <regex>

_LIBCPP_BEGIN_NAMESPACE_STD

static const char *message_of(regex_constants::error_type code) {
    using namespace regex_constants;
    switch (code) {
    case error_collate:
        return "the regular expression names an unknown collating element";
    case error_ctype:
        return "the regular expression names an unknown class of characters";
    case error_escape:
        return "the regular expression has a bad escape";
    case error_backref:
        return "the regular expression refers to a group that it lacks";
    case error_brack:
        return "the regular expression's [ and ] do not match";
    case error_paren:
        return "the regular expression's ( and ) do not match";
    case error_brace:
        return "the regular expression's { and } do not match";
    case error_badbrace:
        return "the regular expression has a bad count between { and }";
    case error_range:
        return "the regular expression has a bad range of characters";
    case error_badrepeat:
        return "the regular expression repeats nothing";
    case error_complexity:
        return "matching the regular expression takes too many steps";
    case error_space:
    case error_stack:
        return "the regular expression needs more memory than there is";
    default:
        return "the regular expression is not valid";
    }
}

regex_error::regex_error(regex_constants::error_type code)
    : runtime_error(message_of(code)), __code_(code) {}
regex_error::~regex_error() noexcept = default;

// POSIX's names of the ASCII characters, in their order. A letter is its own name.
string __get_collation_name(const char *name) {
    string_view names =
        "NUL SOH STX ETX EOT ENQ ACK alert backspace tab newline vertical-tab form-feed "
        "carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4 IS3 IS2 IS1 "
        "space exclamation-mark quotation-mark number-sign dollar-sign percent-sign ampersand "
        "apostrophe left-parenthesis right-parenthesis asterisk plus-sign comma hyphen period "
        "slash zero one two three four five six seven eight nine colon semicolon less-than-sign "
        "equals-sign greater-than-sign question-mark commercial-at "
        "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z left-square-bracket backslash "
        "right-square-bracket circumflex underscore grave-accent "
        "a b c d e f g h i j k l m n o p q r s t u v w x y z left-curly-bracket vertical-line "
        "right-curly-bracket tilde DEL ";
    for (char c = 0; !names.empty(); c = char(c + 1)) {
        size_t size = names.find(' ');
        if (names.substr(0, size) == name)
            return {c};
        names.remove_prefix(size + 1);
    }
    return {};
}

ctype_base::mask __get_classname(const char *name, bool ignores_case) {
    using is = ctype_base;
    static constexpr struct {
        char name[7];
        is::mask classes;
    } known[] = {{"alnum", is::alnum}, {"alpha", is::alpha}, {"blank", is::blank},
                 {"cntrl", is::cntrl}, {"digit", is::digit}, {"graph", is::graph},
                 {"lower", is::lower}, {"print", is::print}, {"punct", is::punct},
                 {"space", is::space}, {"upper", is::upper}, {"xdigit", is::xdigit},
                 {"d", is::digit},     {"s", is::space},     {"w", is::alnum | is::__regex_word}};
    for (const auto &[known_name, classes] : known)
        if (strcmp(name, known_name) == 0)
            return ignores_case && classes & (is::lower | is::upper) ? is::alpha : classes;
    return 0;
}

template <class Char> static void match_within_line(__state<Char> &state, __node<Char> *next) {
    auto ends_line = [](int c) { return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029; };
    bool matches = state.__current_ != state.__last_ && !ends_line(*state.__current_);
    state.__do_ = matches ? __state<Char>::__accept_and_consume : __state<Char>::__reject;
    state.__node_ = matches ? next : nullptr;
    state.__current_ += matches;
}

template <> void __match_any_but_newline<char>::__exec(__state &state) const {
    match_within_line(state, first());
}

template <> void __match_any_but_newline<wchar_t>::__exec(__state &state) const {
    match_within_line(state, first());
}

_LIBCPP_END_NAMESPACE_STD
