// <format>, <print> and <regex>. With libc++ on the host it prints:
// > ***mid*** +0x02a 0.1 1e+23      0.667 1.000000e-09 1.8p+0
// > c   true 1234567
// > 0ada example
// > 17Bob_2 test
// > ada@example.org!
// > end
// > format_error
// > 1
#include <format>
#include <iostream>
#include <print>
#include <regex>

int main() {
    std::println("{:*^9} {:+#06x} {} {} {:10.3f} {:e} {:a}", "mid", 42, 0.1, 1e23f, 2.0 / 3, 1e-9,
                 1.5);
    std::print(std::cout, "{1} {0:>{2}} {3:L}\n", true, 'c', 6, 1234567);

    std::string text = "ada@example.org, Bob_2@test.net\nend";
    std::regex address(R"((\w+)@([[:lower:]]+)[[.period.]].{3})", std::regex::icase);
    for (std::sregex_iterator match(text.begin(), text.end(), address), end; match != end; ++match)
        std::cout << match->position() << (*match)[1] << ' ' << match->format("$2") << '\n';
    std::cout << std::regex_replace(text, std::regex(",.*"), "!") << '\n';

    try {
        std::vprint_nonunicode("{:d}", std::make_format_args(text));
    } catch (const std::format_error &) {
        std::println("format_error");
    }
    try {
        address = "(a";
    } catch (const std::regex_error &error) {
        std::cout << (error.code() == std::regex_constants::error_paren) << '\n';
    }
}
