output "bin_files" {
  description = "Where each bin is kept."
  value       = { for key, bin in local_file.bin : key => bin.filename }
}
