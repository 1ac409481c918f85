output "bin_files" {
  description = "Where each bin is kept."
  value       = { for key, bin in local_file.bin : key => bin.filename }
}

output "report_files" {
  description = "Where each quarter's report is kept."
  value       = { for quarter, report in local_file.report : quarter => report.filename }
}
