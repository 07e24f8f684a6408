#include "tests/model/runtime/feeds.h"

#include <random>

namespace scopelens::test {

Assumptions assumptionsIn(const QString& flags)
{
    Assumptions assumptions;
    for (const QString& word : flags.split(u' ', Qt::SkipEmptyParts)) {
        for (const auto kind : {Assumption::Kind::Dimension, Assumption::Kind::Shape, Assumption::Kind::Value}) {
            if (word.section(u'=', 0, 0) == Assumption::flagOf(kind))
                assumptions.push_back(Assumption::parse(kind, word.section(u'=', 1).toStdString()));
        }
    }
    return assumptions;
}

Feeds feedsFor(const Report& report)
{
    std::mt19937 random(1); // NOLINT(cert-msc51-cpp,cert-msc32-c,bugprone-random-generator-seed)
    Feeds feeds;
    for (const ValueId input : report.model()[Model::main].inputs) {
        const Type& type = report.inference.at(input).type;
        RuntimeTensor& feed = feeds[std::string(report.model()[input].name)];
        feed.element = type.element;
        for (const Dimension& dimension : type.shape.value())
            feed.dims.push_back(dimension.size.value());
        const auto assumed = report.assumed.integers.find(input);
        const std::int64_t integer = assumed == report.assumed.integers.end() ? 1 : assumed->second.front();
        for (std::uint64_t index = 0; index < elementCount(type).value(); ++index) {
            const float real = std::uniform_real_distribution<float>(-0.5, 0.5)(random);
            feed.bytes.append(type.element == ElementType::Float32 ? reinterpret_cast<const char*>(&real)
                                                                   : reinterpret_cast<const char*>(&integer),
                elementBits(type.element) / 8);
        }
    }
    return feeds;
}

} // namespace scopelens::test
