-- Waits for a diagnostic, then prints the text that Neovim underlines for it.
vim.wait(120000, function() return #vim.diagnostic.get(0) > 0 end)
for _, namespace in pairs(vim.diagnostic.get_namespaces()) do
  local marks = vim.api.nvim_buf_get_extmarks(
    0, namespace.user_data.underline_ns, 0, -1, { details = true })
  for _, mark in ipairs(marks) do
    local row, column, details = mark[2], mark[3], mark[4]
    local line = vim.api.nvim_buf_get_lines(0, row, row + 1, true)[1]
    io.stdout:write(details.hl_group, ": ", line:sub(column + 1, details.end_col), "\n")
  end
end
for _, diagnostic in ipairs(vim.diagnostic.get(0)) do
  io.stdout:write(diagnostic.message, "\n")
end
vim.cmd("quitall")
