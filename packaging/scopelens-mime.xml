<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-onnx">
    <comment>ONNX model</comment>
    <icon name="scopelens"/>
    <glob pattern="*.onnx"/>
    <glob pattern="*.onnxtxt"/>
    <glob pattern="*.onnxtext"/>
    <glob pattern="*.onnxjson"/>
  </mime-type>
</mime-info>
