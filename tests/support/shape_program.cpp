#include "tests/support/shape_program.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace scopelens::test {
namespace {

using Sizes = std::vector<std::int64_t>;
constexpr std::int64_t largestSize = 500;

/// Its tensors all have two axes.
class ShapeProgramWriter {
public:
    explicit ShapeProgramWriter(unsigned seed) : m_random(seed) {}

    ShapeProgram write()
    {
        for (const char* name : {"a", "b", "c"})
            m_program.sizes[name] = between(0, 7);
        m_program.model.graph.inputs = {{"x", "float32[a,b]"}, {"y", "float32[b,c]"}, {"z", "float32[a,4]"}};
        const auto& size = m_program.sizes;
        m_program.shapes = {
            {"x", {size.at("a"), size.at("b")}}, {"y", {size.at("b"), size.at("c")}}, {"z", {size.at("a"), 4}}};
        using Step = void (ShapeProgramWriter::*)();
        constexpr std::array<Step, 12> steps{&ShapeProgramWriter::measure, &ShapeProgramWriter::calculate,
            &ShapeProgramWriter::calculate, &ShapeProgramWriter::scale, &ShapeProgramWriter::choose,
            &ShapeProgramWriter::slice, &ShapeProgramWriter::slice, &ShapeProgramWriter::join,
            &ShapeProgramWriter::broadcast, &ShapeProgramWriter::reshape, &ShapeProgramWriter::fill,
            &ShapeProgramWriter::repeat};
        for (int step = 0; step < 40; ++step)
            (this->*steps.at(step < 2 ? 0 : m_random() % steps.size()))();
        return std::move(m_program);
    }

private:
    std::int64_t between(std::int64_t least, std::int64_t most)
    {
        return least + static_cast<std::int64_t>(m_random() % (most - least + 1));
    }
    template <class Map> auto anyOf(const Map& map) { return *std::next(map.begin(), between(0, std::ssize(map) - 1)); }

    std::string add(const std::string& op, std::vector<std::string> inputs, std::vector<AttributeSpec> attributes = {})
    {
        std::vector<NodeSpec>& nodes = m_program.model.graph.nodes;
        const std::string name = "v" + std::to_string(nodes.size());
        nodes.push_back({op, std::move(inputs), {name}, "", std::move(attributes)});
        return name;
    }
    std::string constant(Sizes numbers) { return add("Constant", {}, {{"value_ints", std::move(numbers)}}); }
    std::string list(std::vector<std::string> parts) { return add("Concat", std::move(parts), {{"axis", 0}}); }

    std::pair<std::string, std::int64_t> anyNumber()
    {
        const std::int64_t number = between(-4, 5);
        if (between(0, 2) == 0)
            return {constant({number}), number};
        return anyOf(m_program.numbers);
    }
    void keep(const std::string& name, std::int64_t number)
    {
        if (std::abs(number) < largestSize)
            m_program.numbers[name] = number;
    }
    void keep(const std::string& name, const Sizes& shape)
    {
        if (std::ranges::max(shape) < largestSize)
            m_program.shapes[name] = shape;
    }

    void measure()
    {
        const auto [tensor, shape] = anyOf(m_program.shapes);
        const std::int64_t axis = m_program.numbers.empty() ? 0 : between(0, 1);
        const std::string sizes = add("Shape", {tensor});
        keep(add("Gather", {sizes, constant({axis})}), shape[axis]);
    }

    void calculate()
    {
        const auto [one, left] = anyNumber();
        const auto [other, right] = anyNumber();
        std::map<std::string, std::int64_t> results{{"Add", left + right}, {"Sub", left - right}, {"Mul", left * right},
            {"Min", std::min(left, right)}, {"Max", std::max(left, right)}};
        if (right != 0)
            results.insert({{"Div", left / right}, {"Mod", (left % right + right) % right}});
        const auto [op, result] = anyOf(results);
        keep(add(op, {one, other}), result);
    }

    void scale()
    {
        const auto [name, number] = anyNumber();
        const std::int64_t divisor = between(1, 4);
        const std::string dividend = add("Cast", {name}, {{"to", 1}});
        const std::string real = add("Div", {dividend, add("Cast", {constant({divisor})}, {{"to", 1}})});
        const float quotient = static_cast<float>(number) / static_cast<float>(divisor);
        const auto [op, result] = anyOf(std::map<std::string, float>{
            {"Floor", std::floor(quotient)}, {"Ceil", std::ceil(quotient)}, {"Identity", quotient}});
        keep(add("Cast", {add(op, {real})}, {{"to", 7}}), static_cast<std::int64_t>(result));
    }

    void choose()
    {
        const auto [one, left] = anyNumber();
        const auto [other, right] = anyNumber();
        const auto [op, holds] = anyOf(std::map<std::string, bool>{
            {"Equal", left == right}, {"Less", left < right}, {"GreaterOrEqual", left >= right}});
        const std::string condition = add(op, {one, other});
        keep(add("Where", {condition, one, other}), holds ? left : right);
        const auto [first, firstShape] = anyOf(m_program.shapes);
        const auto [second, secondShape] = anyOf(m_program.shapes);
        keep(add("If", {condition},
                 {{"then_branch", returning(first, "r", "")}, {"else_branch", returning(second, "r", "")}}),
            holds ? firstShape : secondShape);
    }

    void slice()
    {
        auto [tensor, shape] = anyOf(m_program.shapes);
        const std::int64_t axis = between(0, 1);
        const std::int64_t step = std::array{1, 1, 2, 3, -1, -2}.at(between(0, 5));
        const std::int64_t endless = step > 0 ? INT64_MAX : -INT64_MAX;
        auto [startName, start] = anyNumber();
        auto [endName, end] = between(0, 2) == 0 ? std::pair(constant({endless}), endless) : anyNumber();
        const std::int64_t size = shape[axis];
        start = std::min(std::max<std::int64_t>(start < 0 ? start + size : start, 0), step > 0 ? size : size - 1);
        end =
            std::min(std::max<std::int64_t>(end < 0 ? end + size : end, step > 0 ? 0 : -1), step > 0 ? size : size - 1);
        shape[axis] = 0;
        for (std::int64_t index = start; step > 0 ? index < end : index > end; index += step)
            ++shape[axis];
        const std::string axes = constant({axis});
        keep(add("Slice", {tensor, startName, endName, axes, constant({step})}), shape);
    }

    void join()
    {
        const auto [one, left] = anyOf(m_program.shapes);
        const auto [other, right] = anyOf(m_program.shapes);
        if (left[0] == right[0])
            keep(add("Concat", {one, other}, {{"axis", 1}}), {left[0], left[1] + right[1]});
        if (left[1] == right[0])
            keep(add("MatMul", {one, other}), {left[0], right[1]});
    }

    void broadcast()
    {
        const auto [one, left] = anyOf(m_program.shapes);
        const auto [other, right] = anyOf(m_program.shapes);
        Sizes shape;
        for (const int axis : {0, 1}) {
            if (left[axis] != right[axis] && left[axis] != 1 && right[axis] != 1)
                return;
            shape.push_back(left[axis] == 1 ? right[axis] : left[axis]);
        }
        keep(between(0, 1) == 0 ? add("Add", {one, other}) : add("Expand", {one, add("Shape", {other})}), shape);
    }

    void reshape()
    {
        const auto [tensor, shape] = anyOf(m_program.shapes);
        const auto [name, asked] = anyNumber();
        const std::int64_t count = shape[0] * shape[1];
        const std::int64_t rows = asked == 0 ? shape[0] : asked;
        if (count > 0 && rows > 0 && count % rows == 0)
            keep(add("Reshape", {tensor, list({name, constant({-1})})}), {rows, count / rows});
    }

    void fill()
    {
        const auto [one, left] = anyNumber();
        const auto [other, right] = anyNumber();
        if (left >= 0 && right >= 0)
            keep(add("ConstantOfShape", {list({one, other})}), {left, right});
        const std::string start = add("Squeeze", {one});
        const std::string limit = add("Squeeze", {other});
        const std::string range = add("Range", {start, limit, add("Squeeze", {constant({2})})});
        keep(add("Shape", {range}), std::max<std::int64_t>(right - left + 1, 0) / 2);
    }

    /// A Loop that appends a tensor to itself a number of times.
    void repeat()
    {
        const auto [tensor, shape] = anyOf(m_program.shapes);
        const auto [name, times] = anyNumber();
        const GraphSpec body{.inputs = {{"i", "int64[]"}, {"go", "bool[]"}, {"state", ""}},
            .nodes = {{"Identity", {"go"}, {"again"}}, {"Concat", {"state", tensor}, {"longer"}, "", {{"axis", 0}}}},
            .outputs = {{"again", "bool[]"}, {"longer", ""}}};
        keep(add("Loop", {name, "", tensor}, {{"body", body}}),
            {shape[0] * (1 + std::max<std::int64_t>(times, 0)), shape[1]});
    }

    std::mt19937 m_random;
    ShapeProgram m_program;
};

} // namespace

ShapeProgram randomShapeProgram(unsigned seed)
{
    return ShapeProgramWriter(seed).write();
}

} // namespace scopelens::test
