// Making and finding elements. Students' text only ever becomes text nodes, and never markup.
"use strict";
/* exported byId, make, prose, classData */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * A message, with what it has between backticks set as code.
 * @param {string} text
 */
function prose(text) {
  const pieces = text.split("`");
  return pieces.length % 2 ? pieces.map((piece, index) => (index % 2 ? make("code", {}, piece) : piece)) : [text];
}

/** @type {ClassData} */
const classData = JSON.parse(byId("class-data", HTMLScriptElement).text);
