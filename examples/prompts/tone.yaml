name: tone
criteria:
  - name: kind
    description: Would the customer feel heard?
    options: yes/no
