//! `Layer` and `ViewportIndex` on a driver without their extension.

use meshemu_rewrite::LayerOutputs;
use meshemu_rewrite::ir::Capability::{
    ShaderLayer, ShaderViewportIndex, ShaderViewportIndexLayerEXT,
};

use crate::support::*;

/// Only mesh shading allows this fragment shader its input.
const READS_LAYER: &str = r#"
    OpCapability Shader
    OpCapability MeshShadingEXT
    OpExtension "SPV_EXT_mesh_shader"
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %layer %result
    OpExecutionMode %main OriginUpperLeft
    OpDecorate %layer BuiltIn Layer
    OpDecorate %layer Flat
    OpDecorate %result Location 0
    %void = OpTypeVoid
    %procedure = OpTypeFunction %void
    %int = OpTypeInt 32 1
    %in = OpTypePointer Input %int
    %out = OpTypePointer Output %int
    %layer = OpVariable %in Input
    %result = OpVariable %out Output
    %main = OpFunction %void None %procedure
    %start = OpLabel
    %value = OpLoad %int %layer
    OpStore %result %value
    OpReturn
    OpFunctionEnd"#;

fn pipeline(statement: &str, driver: LayerOutputs) -> Pipeline {
    let mesh = mesh(&format!("void main() {{ {statement}; }}"));
    Pipeline { fragment: Some(assemble(READS_LAYER)), ..Pipeline::new(mesh) }
        .with(|options| options.layer_outputs = driver)
}

#[test]
fn each_core_feature_allows_its_own_built_in() {
    let driver = LayerOutputs::Core { layer: true, viewport_index: false };
    let program = pipeline("gl_MeshPrimitivesEXT[I].gl_Layer = 1", driver).link();
    for words in [program.vertex, program.fragment.unwrap()] {
        let all = [ShaderLayer, ShaderViewportIndex, ShaderViewportIndexLayerEXT];
        assert_eq!(all.map(|one| has_capability(&words, one)), [true, false, false]);
    }
    let refused = pipeline("gl_MeshPrimitivesEXT[I].gl_ViewportIndex = 1", driver).try_link();
    assert!(refused.unwrap_err().to_string().contains("shaderOutputViewportIndex"));
}

#[test]
fn a_layer_that_nothing_can_write_is_not_read() {
    let linked = pipeline("", LayerOutputs::NONE).link().fragment.unwrap();
    let alone = meshemu_rewrite::without_mesh(&assemble(READS_LAYER), LayerOutputs::NONE).unwrap();
    for words in [linked, alone] {
        validate(&words);
        assert!(!disassemble(&words).contains("Layer"));
    }
}
