// libc++'s headers. The output is compared with the host's.
#include <algorithm>
#include <any>
#include <array>
#include <bitset>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <stdlib.h>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

static void strings(int one) {
    std::string text =
        "a text that is too long " + std::string("to fit inside") + std::to_string(one);
    text.replace(2, 4, "sentence").insert(0, 3, '>');
    std::printf("%s %zu %zu\n", text.c_str(), text.find("long"), text.rfind('t'));
    size_t used = 0;
    std::printf("%d %g %lu ", std::stoi(" -42x", &used), std::stod("2.5e3"),
                std::stoul("ff", nullptr, 16));
    std::printf("%zu %s %ls\n", used, std::to_string(0.25 * one).c_str(),
                std::to_wstring(-7L).c_str());
}

static void containers(int one) {
    std::map<std::string, int> counts;
    std::unordered_map<std::string, int> hashed;
    for (int i = 0; i < 60; i += one) {
        counts["word" + std::to_string(i * i % 7)]++;
        hashed[std::to_string(i % 37)] += i;
    }
    counts.erase("word1");
    for (const auto &[word, count] : counts)
        std::printf("%s=%d ", word.c_str(), count);
    std::printf("%zu %d\n", hashed.size(), hashed.at("5"));

    std::deque<int> queue(100, one);
    std::list<int> list{3, 1, 2};
    std::priority_queue<int> heap(list.begin(), list.end());
    std::set<int> set(list.begin(), list.end());
    queue.push_front(9);
    list.sort();
    std::printf("%d %d %d %d %s\n", std::accumulate(queue.begin(), queue.end(), 0), list.back(),
                heap.top(), *set.begin(), std::bitset<6>(37).to_string().c_str());
}

static void algorithms(int one) {
    std::mt19937 engine{unsigned(one)};
    std::vector<double> numbers(200);
    std::generate(numbers.begin(), numbers.end(), [&] { return double(engine() % 1000) / 8; });
    std::vector<double> other = numbers;
    std::sort(numbers.begin(), numbers.end());
    std::stable_sort(other.begin(), other.end(), std::greater<>());
    std::printf("%g %g %d\n", numbers[17], numbers.back(),
                std::equal(numbers.rbegin(), numbers.rend(), other.begin()));
}

static void owners(int one) {
    std::weak_ptr<int> weak;
    {
        std::shared_ptr<int> shared(new int(one), [](const int *number) {
            std::printf("deleted %d ", *number), delete number;
        });
        weak = shared;
        std::printf("%ld ", weak.lock().use_count());
    }
    std::variant<int, std::string> either = "text";
    std::any anything = 2.5;
    std::function<int(int)> from_ten = std::bind(std::minus<>(), 10, std::placeholders::_1);
    std::printf("%d %s %g %d %d\n", weak.lock() == nullptr, std::get<1>(either).c_str(),
                std::any_cast<double>(anything), from_ten(one), std::optional<int>().value_or(4));
}

static void overloads(int one) {
    std::printf("%g %g %ld %zu %zu ", abs(-1.5 * one), std::abs(-2.5f), std::abs(-5000000000L),
                sizeof std::sqrt(2.f), sizeof std::pow(2, 2));
    std::printf("%d %d %g %ld\n", std::isnan(std::nan("")), std::signbit(-0.0),
                std::abs(std::complex<double>(3, 4) * double(one)), std::div(7L, 2L).rem);
    auto start = std::chrono::steady_clock::now();
    std::printf("%d %d\n", std::chrono::steady_clock::now() >= start,
                std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()) >
                    1000000000);
}

int main(int argc, char **) {
    strings(argc);
    containers(argc);
    algorithms(argc);
    owners(argc);
    overloads(argc);
}
