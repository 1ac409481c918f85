variable "sender" {
  description = "Address that receipts are sent from."
  type        = string
}
