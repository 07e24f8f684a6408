#pragma once

#include <QObject>

#include <algorithm>
#include <memory>

namespace scopelens::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(const char* file, SuiteFactory factory) noexcept;

/// How many seeds a random test tries: `usual`, or more where SCOPELENS_SEEDS asks for it.
inline int seedCount(int usual)
{
    return std::max(usual, qEnvironmentVariableIntValue("SCOPELENS_SEEDS"));
}

} // namespace scopelens::test

/// Makes a test class run under its file's name: `model_tests names_test [Qt Test options]`.
#define SCOPELENS_SUITE(Class) \
    [[maybe_unused]] static const bool registered##Class = scopelens::test::registerSuite( \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
