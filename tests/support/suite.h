#pragma once

#include <QObject>

#include <memory>

namespace scopelens::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(const char* file, SuiteFactory factory) noexcept;

} // namespace scopelens::test

/// Makes a test class run under its file's name: `model_tests names_test [Qt Test options]`.
#define SCOPELENS_SUITE(Class) \
    [[maybe_unused]] static const bool registered = scopelens::test::registerSuite( \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
