package compile

import "github.com/yuin/gopher-lua/ast"

// Site is what an error message needs to know about an operation. gopher-lua
// keeps only a line number for each instruction, so the rewriter gives it the
// number of a site in place of the line (workaround: messages).
type Site struct {
	Line int
	// Operands are the left and right of an operator, or what is being indexed.
	Operands []Name
	Callee   Name
	// visible leads to the locals in scope.
	visible *scopeLink
	// function is the Number of the function that begins here, or 0.
	function int
}

// Name is how the source refers to a value. It is zero for a computed one.
type Name struct {
	// Kind is "local", "upvalue", "global", "field" or "method".
	Kind, Text string
}

// firstSite is above the number of any line.
const firstSite = 1 << 24

// Site returns what is known about a position that gopher-lua reports as a line.
func (c *Chunk) Site(position int) Site {
	if position < firstSite {
		return Site{Line: position}
	}
	return c.sites[position-firstSite]
}

// withSite makes operation the site, and returns it.
func (r *rewriter) withSite(operation ast.Expr, site Site) ast.Expr {
	operation.SetLine(r.addSite(site))
	return operation
}

// addSite returns the position that stands for a site.
func (r *rewriter) addSite(site Site) int {
	site.visible = r.visible
	r.sites = append(r.sites, site)
	return firstSite + len(r.sites) - 1
}

// siteOf describes an operation on operands that ends on the current line.
func (r *rewriter) siteOf(operands ...ast.Expr) Site {
	site := Site{Line: r.line, Operands: make([]Name, len(operands))}
	for i, operand := range operands {
		site.Operands[i] = r.nameOf(operand)
	}
	return site
}

func (r *rewriter) nameOf(value ast.Expr) Name {
	switch value := value.(type) {
	case *ast.IdentExpr:
		return Name{r.kindOf(value.Value), value.Value}
	case *ast.AttrGetExpr:
		if key, ok := value.Key.(*ast.StringExpr); ok {
			return Name{"field", key.Value}
		}
		return Name{"field", "?"}
	}
	return Name{}
}
