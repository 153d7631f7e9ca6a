// Finds Windows' cameras through DirectShow, which also lists those that programs offer, such as OBS and DroidCam.
#include <cmath>

#include "core/error.h"
#include "os/windows/com.h"
#include "os/windows/privacy.h"
#include "tracking/video/camera_device.h"
// It needs windows.h first. Without the macro it forbids strcpy and its like.
#define NO_DSHOW_STRSAFE
#include <dshow.h>

namespace floof {
namespace {

using os::ComPtr;

struct ListedCamera {
    CameraInfo info;
    ComPtr<IMoniker> moniker;
};

/// Empty if it has none.
std::string text_property(IPropertyBag& properties, const wchar_t* name) {
    VARIANT value;
    VariantInit(&value);
    const bool has_text = SUCCEEDED(properties.Read(name, &value, nullptr)) && value.vt == VT_BSTR;
    std::string text = has_text ? os::narrow({value.bstrVal, SysStringLen(value.bstrVal)}) : "";
    VariantClear(&value);
    return text;
}

/// Numbered as OpenCV numbers them.
std::vector<ListedCamera> directshow_cameras() {
    const auto devices = os::create_com_object<ICreateDevEnum>(CLSID_SystemDeviceEnum);
    ComPtr<IEnumMoniker> monikers;
    if (!devices || devices->CreateClassEnumerator(CLSID_VideoInputDeviceCategory, &monikers, 0) != S_OK) {
        return {};
    }
    std::vector<ListedCamera> cameras;
    for (ComPtr<IMoniker> moniker; monikers->Next(1, moniker.ReleaseAndGetAddressOf(), nullptr) == S_OK;) {
        if (ComPtr<IPropertyBag> properties;
            SUCCEEDED(moniker->BindToStorage(nullptr, nullptr, IID_PPV_ARGS(&properties)))) {
            // Only a device with a driver has a path.
            cameras.push_back({{static_cast<int>(cameras.size()), text_property(*properties.Get(), L"FriendlyName"),
                                text_property(*properties.Get(), L"DevicePath").empty()},
                               moniker});
        }
    }
    return cameras;
}

/// That of its first pin that has one, which is the one for video.
ComPtr<IAMStreamConfig> stream_config(IMoniker& camera) {
    ComPtr<IBaseFilter> filter;
    ComPtr<IEnumPins> pins;
    ComPtr<IAMStreamConfig> config;
    if (SUCCEEDED(camera.BindToObject(nullptr, nullptr, IID_PPV_ARGS(&filter))) && SUCCEEDED(filter->EnumPins(&pins))) {
        for (ComPtr<IPin> pin; !config && pins->Next(1, pin.ReleaseAndGetAddressOf(), nullptr) == S_OK;) {
            pin.As(&config);
        }
    }
    return config;
}

void free_media_type(AM_MEDIA_TYPE* type) {
    if (type->pUnk != nullptr) {
        type->pUnk->Release();
    }
    CoTaskMemFree(type->pbFormat);
    CoTaskMemFree(type);
}

/// A format states a range of rates. These are its ends, and the usual rates between them.
void add_modes(const BITMAPINFOHEADER& picture, const VIDEO_STREAM_CONFIG_CAPS& range, std::vector<CameraMode>& modes) {
    const auto rate_of = [](LONGLONG ticks) {
        return static_cast<int>(std::lround(1e7 / std::max<double>(ticks, 1e4)));
    };
    const int fastest = rate_of(range.MinFrameInterval);
    for (const int rate : {fastest, 60, 30}) {
        if (rate <= fastest && rate >= rate_of(range.MaxFrameInterval)) {
            modes.push_back({picture.biWidth, std::abs(picture.biHeight), rate});
        }
    }
}

}  // namespace

std::vector<CameraInfo> cameras_in(const std::filesystem::path& /*devices*/) {
    std::vector<CameraInfo> cameras;
    for (const ListedCamera& camera : directshow_cameras()) {
        cameras.push_back(camera.info);
    }
    return cameras;
}

std::string where_cameras_are(const std::filesystem::path& /*devices*/) {
    return "";
}

/// That another program has it shows only once it is switched on.
CameraDevice usable_camera_device(int index, const std::filesystem::path& devices, std::string_view others) {
    const std::vector<CameraInfo> cameras = cameras_in(devices);
    if (index >= std::ssize(cameras)) {
        fail("camera {}: no such camera; {}", index, others);
    }
    const CameraInfo& camera = cameras[index];
    const std::string description = fmt::format("camera {} ({})", index, camera.name);
    if (!camera.is_virtual && os::is_forbidden_by_privacy(L"webcam")) {
        fail("{}: permission denied; in Windows' Settings, under Privacy, Camera, let desktop apps use it",
             description);
    }
    return {camera.name, description, std::to_string(index)};
}

std::vector<CameraMode> offered_camera_modes(int index, const std::filesystem::path& /*devices*/) {
    const std::vector<ListedCamera> cameras = directshow_cameras();
    const auto config = index < std::ssize(cameras) ? stream_config(*cameras[index].moniker.Get()) : nullptr;
    int count = 0;
    int size = 0;
    VIDEO_STREAM_CONFIG_CAPS range{};
    if (!config || FAILED(config->GetNumberOfCapabilities(&count, &size)) || size != sizeof range) {
        return {};
    }
    std::vector<CameraMode> compressed;
    std::vector<CameraMode> others;
    for (int format = 0; format < count; ++format) {
        AM_MEDIA_TYPE* type = nullptr;
        if (config->GetStreamCaps(format, &type, reinterpret_cast<BYTE*>(&range)) != S_OK) {
            continue;
        }
        if (type->formattype == FORMAT_VideoInfo && type->cbFormat >= sizeof(VIDEOINFOHEADER)) {
            add_modes(reinterpret_cast<const VIDEOINFOHEADER*>(type->pbFormat)->bmiHeader, range,
                      type->subtype == MEDIASUBTYPE_MJPG ? compressed : others);
        }
        free_media_type(type);
    }
    return worth_offering(compressed.empty() ? others : compressed);  // MJPEG is the one that is asked for.
}

}  // namespace floof
