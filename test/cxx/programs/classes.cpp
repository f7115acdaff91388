// Statics, virtual calls, a container and an overload.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

struct Shape {
    virtual ~Shape() = default;
    virtual int area() const = 0;
};

struct Square : Shape {
    int side;
    explicit Square(int side) : side(side) {}
    int area() const override {
        return side * side;
    }
};

struct Banner {
    Banner() {
        std::puts("start");
    }
    ~Banner() {
        std::puts("end");
    }
} banner;

int main(int argc, char **) {
    static Square once(argc + 4);
    std::unique_ptr<Shape> shape = std::make_unique<Square>(argc + 2);
    std::vector<int> areas{once.area(), shape->area(), 16};
    std::sort(areas.begin(), areas.end());
    std::printf("%d %d %d %g\n", areas[0], areas[1], areas[2], std::abs(-1.5 * argc));
}
