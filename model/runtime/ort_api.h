#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>

// The few functions of ONNX Runtime's C API that Scopelens calls. The API is a table that only ever grows, so their
// places in it are all that is needed, and a build without ONNX Runtime's headers can still use the library.
namespace scopelens::ort {

inline constexpr std::uint32_t apiVersion = 16;

struct Allocator;
struct Context;
struct Domain;
struct Environment;
struct KernelInfo;
struct Options;
struct Session;
struct ShapeInfo;
struct Status;
struct Value;

struct Operator {
    std::uint32_t version = apiVersion;
    void* (*createKernel)(const Operator*, const void* api, const KernelInfo*) = nullptr;
    const char* (*name)(const Operator*) = nullptr;
    const char* (*provider)(const Operator*) = nullptr;
    int (*inputType)(const Operator*, std::size_t) = nullptr;
    std::size_t (*inputCount)(const Operator*) = nullptr;
    int (*outputType)(const Operator*, std::size_t) = nullptr;
    std::size_t (*outputCount)(const Operator*) = nullptr;
    void (*compute)(void* kernel, Context*) = nullptr;
    void (*destroyKernel)(void* kernel) = nullptr;
    int (*inputKind)(const Operator*, std::size_t) = nullptr;
    int (*outputKind)(const Operator*, std::size_t) = nullptr;
    int (*inputMemory)(const Operator*, std::size_t) = nullptr;
    void* later[6]{}; // NOLINT(modernize-avoid-c-arrays): for variadic operators, and kernels that return a status.
};

struct ApiBase {
    void* const* (*table)(std::uint32_t version);
    const char* (*version)();
};

template <class Signature> struct Entry {
    std::size_t index;
};

inline constexpr Entry<const char*(const Status*)> getErrorMessage{2};
inline constexpr Entry<Status*(int severity, const char*, Environment**)> createEnv{3};
inline constexpr Entry<Status*(const Environment*)> disableTelemetryEvents{6};

inline constexpr Entry<Status*(const Environment*, const void*, std::size_t, const Options*, Session**)>
    createSessionFromArray{8};
inline constexpr Entry<Status*(
    Session*, const void*, const char* const*, Value* const*, std::size_t, const char* const*, std::size_t, Value**)>
    run{9};
inline constexpr Entry<Status*(Options**)> createSessionOptions{10};
inline constexpr Entry<Status*(Options*, int)> setSessionExecutionMode{13};
inline constexpr Entry<Status*(Options*)> disableMemPattern{17};
inline constexpr Entry<Status*(Options*, int)> setSessionGraphOptimizationLevel{23};
inline constexpr Entry<Status*(Options*, int)> setInterOpNumThreads{25};
inline constexpr Entry<Status*(const char*, Domain**)> createCustomOpDomain{26};
inline constexpr Entry<Status*(Domain*, const Operator*)> customOpDomainAdd{27};
inline constexpr Entry<Status*(Options*, Domain*)> addCustomOpDomain{28};
inline constexpr Entry<Status*(Allocator*, const std::int64_t*, std::size_t, int, Value**)> createTensor{48};
inline constexpr Entry<Status*(const Value*, int*)> isTensor{50};
inline constexpr Entry<Status*(const Value*, void**)> getTensorMutableData{51};
inline constexpr Entry<Status*(Value*, const char* const*, std::size_t)> fillStringTensor{52};
inline constexpr Entry<Status*(const Value*, std::size_t*)> getStringTensorDataLength{53};
inline constexpr Entry<Status*(const Value*, void*, std::size_t, std::size_t*, std::size_t)> getStringTensorContent{54};
inline constexpr Entry<Status*(const ShapeInfo*, int*)> getTensorElementType{60};
inline constexpr Entry<Status*(const ShapeInfo*, std::size_t*)> getDimensionsCount{61};
inline constexpr Entry<Status*(const ShapeInfo*, std::int64_t*, std::size_t)> getDimensions{62};
inline constexpr Entry<Status*(const Value*, ShapeInfo**)> getTensorTypeAndShape{65};
inline constexpr Entry<Status*(Allocator**)> getAllocatorWithDefaultOptions{78};
inline constexpr Entry<Status*(Value* const*, std::size_t, int, Value**)> createValue{82};
inline constexpr Entry<Status*(const KernelInfo*, const char*, std::int64_t*)> kernelInfoGetInteger{86};
inline constexpr Entry<Status*(const Context*, std::size_t, const Value**)> kernelContextGetInput{90};
inline constexpr Entry<Status*(Context*, std::size_t, const std::int64_t*, std::size_t, Value**)>
    kernelContextGetOutput{91};
inline constexpr Entry<void(Session*)> releaseSession{95};
inline constexpr Entry<void(Value*)> releaseValue{96};
inline constexpr Entry<void(ShapeInfo*)> releaseShapeInfo{99};
inline constexpr Entry<Status*(Options*, const char*, const char*)> addSessionConfigEntry{130};
inline constexpr Entry<Status*(const Value*, int*)> hasValue{192};

struct Api {
    void* const* table = nullptr;

    /// Throws the runtime's message where it returns a status.
    template <class Result, class... Parameters>
    auto operator()(Entry<Result(Parameters...)> entry, std::type_identity_t<Parameters>... arguments) const
    {
        const auto function = reinterpret_cast<Result (*)(Parameters...)>(table[entry.index]);
        if constexpr (!std::is_same_v<Result, Status*>)
            return function(arguments...);
        else if (const Status* status = function(arguments...))
            throw std::runtime_error(messageOf(status));
    }

    const char* messageOf(const Status* status) const { return (*this)(getErrorMessage, status); }

    /// For a function whose last parameter takes its result.
    template <class Result, class Signature, class... Arguments>
    Result get(Entry<Signature> entry, Arguments... arguments) const
    {
        Result result{};
        (*this)(entry, arguments..., &result);
        return result;
    }
};

} // namespace scopelens::ort
