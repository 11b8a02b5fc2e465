// Finds which property names may meet on one object. Those that cannot are free to share a short name.

/**
 * `groups` has the names of each file's exports, class, interface and object literal. `loose` has those that the types
 * cannot vouch for: they may be looked for on an object that lacks them, or be put on one that was made
 * without them.
 */
export function findNeighbours(ts, program) {
  const checker = program.getTypeChecker();
  const groups = [];
  const loose = new Set();
  const propertiesOf = (type) =>
    type.isUnion() ? type.types.flatMap(propertiesOf) : checker.getPropertiesOfType(checker.getApparentType(type));
  const propertiesAt = (node) => propertiesOf(checker.getTypeAtLocation(node));
  const loosen = (properties) => {
    for (const { name } of properties) loose.add(name);
  };
  const isOptional = ({ flags }) => flags & ts.SymbolFlags.Optional;
  const isReflection = (node) =>
    ts.isCallExpression(node) &&
    /^(Object\.(assign|create|defineProperties|setPrototypeOf)|Reflect\.(construct|setPrototypeOf))$/.test(
      node.expression.getText(),
    );

  const visit = (node) => {
    if (ts.isSourceFile(node)) {
      // In CommonJS a file's exports are the properties of one object.
      groups.push(checker.getExportsOfModule(checker.getSymbolAtLocation(node)));
    } else if (ts.isClassLike(node)) {
      const { symbol } = checker.getTypeAtLocation(node);
      const sides = [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)];
      groups.push(...sides.map(propertiesOf));
    } else if (ts.isObjectLiteralExpression(node) || ts.isInterfaceDeclaration(node) || ts.isTypeLiteralNode(node)) {
      groups.push(propertiesAt(node));
    } else if (ts.isSpreadAssignment(node)) {
      // A spread also brings whatever its type does not mention.
      loosen(propertiesAt(node.parent));
    } else if (ts.isAssertionExpression(node) && !ts.isConstTypeReference(node.type)) {
      // A cast that only removes undefined claims no new property.
      const known = checker.getPropertiesOfType(checker.getNonNullableType(checker.getTypeAtLocation(node.expression)));
      loosen(propertiesAt(node).filter(({ name }) => !known.some((each) => each.name === name)));
    } else if (isReflection(node)) {
      loosen(node.arguments.flatMap(propertiesAt));
    } else if (ts.isPropertyAccessExpression(node)) {
      loosen(propertiesAt(node.expression).filter(isOptional));
      if (node.name.text === 'prototype') loosen(propertiesAt(node));
    } else if (ts.isObjectBindingPattern(node)) {
      loosen(propertiesAt(node).filter(isOptional));
    }
    ts.forEachChild(node, visit);
  };
  for (const file of program.getSourceFiles()) if (!file.isDeclarationFile) visit(file);
  loosen(groups.flat().filter(isOptional));
  return { groups: groups.map((group) => group.map(({ name }) => name)), loose };
}
