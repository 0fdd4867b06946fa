-- An author's session in Delver. Any failure leaves Neovim to end with an error.
local patience = 60000

local function await(what, condition)
  assert(vim.wait(patience, condition, 10), "waited in vain for " .. what)
end

local function ask(method, params)
  local at = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), params or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, at, patience)))
  assert(answer.result, method .. " gave " .. vim.inspect(answer))
  return answer.result
end

vim.cmd("edit rules/fight/harm.ts")
local saved = vim.api.nvim_buf_get_lines(0, 0, -1, true)

-- A slip shows before it is saved, and its quick fix mends it.
assert(vim.fn.search([["max_hp"]]) > 0)
vim.cmd([[substitute/"max_hp"/"max_ph"/]])
vim.fn.search("max_ph")
await("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
assert(vim.diagnostic.get(0)[1].message:find('Did you mean "max_hp"'), vim.inspect(vim.diagnostic.get(0)))

local offered = vim.tbl_map(function(item) return item.label end, ask("completion"))
assert(vim.tbl_contains(offered, "max_hp") and not vim.tbl_contains(offered, "weight"), vim.inspect(offered))

local here = vim.lsp.util.make_range_params(0, "utf-16").range
vim.lsp.util.apply_workspace_edit(ask("codeAction", { range = here })[1].edit, "utf-16")
assert(vim.deep_equal(vim.api.nvim_buf_get_lines(0, 0, -1, true), saved), "the quick fix left a difference")
await("the diagnostic to go", function() return #vim.diagnostic.get(0) == 0 end)

assert(vim.fn.search([["\zshp"]]) > 0)
assert(ask("hover").contents.value:find("hp: number"))
assert(ask("definition")[1].uri:find("%.ts$"))
assert(#ask("references", { context = { includeDeclaration = true } }) > 20)

-- The rename goes through Neovim's own command, which edits files that were never opened.
vim.lsp.buf.rename("vitality")
await("the rename", function() return vim.fn.search([["vitality"]], "n") > 0 end)
vim.cmd("silent wall")
vim.cmd("qall")
