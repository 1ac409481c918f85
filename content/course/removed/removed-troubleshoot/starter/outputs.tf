output "index_file" {
  description = "Where the index is kept."
  value       = local_file.index.filename
}

output "invoices_file" {
  description = "Where the invoices are kept."
  value       = local_file.invoices.filename
}
