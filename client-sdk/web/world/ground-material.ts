// Three's own lit material, taught the `glow` and `sheer` attributes of a sculpture.
import { MeshLambertMaterial } from "three";

/** Trees nearer to the camera than this many blocks dissolve, in a circle round the middle of the view. */
export const seeThrough = { value: 0 };

const DISSOLVE = `
  float hidden = vSheer
    * smoothstep(0.0, 0.6, seeThrough - vViewPosition.z)
    * (1.0 - smoothstep(3.0, 3.6, length(vViewPosition.xy)));
  if (hidden > fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)))) discard;`;

export const groundMaterial = new MeshLambertMaterial({ vertexColors: true });
groundMaterial.onBeforeCompile = (shader) => {
  shader.uniforms.seeThrough = seeThrough;
  shader.vertexShader = shader.vertexShader.replace(
    "void main() {",
    "attribute float glow, sheer; varying float vGlow, vSheer; $& vGlow = glow; vSheer = sheer;",
  );
  shader.fragmentShader = shader.fragmentShader
    .replace("void main() {", `uniform float seeThrough; varying float vGlow, vSheer; $& ${DISSOLVE}`)
    .replace("#include <opaque_fragment>", "outgoingLight = mix(outgoingLight, diffuseColor.rgb, vGlow);\n$&");
};
