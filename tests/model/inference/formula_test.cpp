#include "model/ir/formula.h"
#include "tests/support/suite.h"

#include <QTest>

#include <random>

using namespace scopelens;

namespace {

Formula formulaOf(std::string_view text)
{
    return Formula::parse(text, Formula::named);
}

/// A formula beside what plain arithmetic gives for one choice of a, b and c.
struct Sample {
    Formula formula;
    std::int64_t number = 0;
};

Sample randomSample(std::mt19937& random, const std::array<std::int64_t, 3>& sizes, int depth)
{
    if (depth == 0) {
        const std::size_t name = random() % 5;
        const auto number = static_cast<std::int64_t>(random() % 9) - 3;
        return name < 3 ? Sample{Formula::named(std::string(1, static_cast<char>('a' + name))), sizes.at(name)}
                        : Sample{number, number};
    }
    const Sample left = randomSample(random, sizes, depth - 1);
    const Sample right = randomSample(random, sizes, static_cast<int>(random() % depth));
    const auto quotient = right.number == 0
        ? 0
        : static_cast<std::int64_t>(std::floor(static_cast<double>(left.number) / static_cast<double>(right.number)));
    switch (random() % (right.number == 0 ? 5 : 7)) {
    case 0:
        return {left.formula + right.formula, left.number + right.number};
    case 1:
        return {left.formula - right.formula, left.number - right.number};
    case 2:
        return {left.formula * right.formula, left.number * right.number};
    case 3:
        return {minimum(left.formula, right.formula), std::min(left.number, right.number)};
    case 4:
        return {maximum(left.formula, right.formula), std::max(left.number, right.number)};
    case 5:
        return {floorDivide(left.formula, right.formula), quotient};
    default:
        return {modulo(left.formula, right.formula), left.number - quotient * right.number};
    }
}

class FormulaTest : public QObject {
    Q_OBJECT

private slots:
    void hasOneNormalForm_data()
    {
        QTest::addColumn<QString>("normal");
        for (const auto& [text, normal] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"seq + past", "past+seq"}, {"(p + s) - p", "s"}, {"4 - n", "4-n"}, {"(b*p + b*s) // (p + s)", "b"},
                 {"(4*n + 6) // 2", "2*n+3"}, {"((n - 1)//2 + 1 - 1)//2 + 1", "(n+3)//4"}, {"2 * (n // 2)", "2*(n//2)"},
                 {"(6*n + 7) % 3", "1"}, {"min(n, n + 1)", "n"}, {"max(n - n//2, 0)", "n-n//2"},
                 {"min(min(m, n), m)", "min(m,n)"}, {"max(n - min(n, 3), 0)", "n-min(n,3)"}, {"n // 0", "?"},
                 {"n +", "?"}, {"9223372036854775807 + 1", "?"}})
            QTest::newRow(text) << normal;
    }

    void hasOneNormalForm()
    {
        QFETCH(QString, normal);
        QCOMPARE(QString::fromStdString(formulaOf(QTest::currentDataTag()).text()), normal);
    }

    void isUnknownBeyondItsLimit()
    {
        Formula sum = 0;
        for (std::size_t index = 0; index < Formula::longestText; ++index)
            sum = sum + Formula::named("n" + std::to_string(index));
        QVERIFY(!sum.known());
    }

    void printsAnOddNameOnlyAlone()
    {
        const Formula odd = Formula::named("a+b");
        QVERIFY(odd.printable() && odd.text() == "a+b" && odd != formulaOf("a+b"));
        QVERIFY(!(odd * 2).printable());
    }

    void itsTextAndItsProofsAgreeWithArithmetic()
    {
        for (unsigned seed = 0; seed < 5000; ++seed) {
            std::mt19937 random(seed);
            std::array<std::int64_t, 3> sizes{};
            std::ranges::generate(sizes, [&] { return random() % 7; });
            const Sample one = randomSample(random, sizes, 3);
            const Sample other = randomSample(random, sizes, 1);
            const std::string text = one.formula.text();
            const Formula read = Formula::parse(text, [&](std::string_view name) { return sizes.at(name[0] - 'a'); });
            QVERIFY2(
                !one.formula.known() || read == one.number, qPrintable(QString::number(seed) + ": " + text.c_str()));
            QVERIFY2(!atMost(one.formula, other.formula) || one.number <= other.number, text.c_str());
        }
    }
};

} // namespace

SCOPELENS_SUITE(FormulaTest)
#include "formula_test.moc"
